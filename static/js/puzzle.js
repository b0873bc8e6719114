// What a board with counts adds to a drive.
import "./cursor.js";
import "./daily.js";
import "./tools.js";
import { controls } from "./drive.js";
import { step } from "./proof.js";
import { $ } from "./site.js";
import { send } from "./turns.js";

// Once the proof is out, Hint has nothing more to ask for, and goes on to the next line.
controls.keys.KeyH = () => ($("#stepper") ? step(1) : send({ do: "hint" }));
