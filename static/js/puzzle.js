// What a board with counts adds to a drive.
import "./cursor.js";
import "./daily.js";
import "./flags.js";
import "./proof.js";
