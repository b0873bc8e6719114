"""Why a form did nothing. An address carries only the key, so it cannot put words on a page."""

COMPASS_WORDS = {
    "N": "north",
    "NE": "north-east",
    "E": "east",
    "SE": "south-east",
    "S": "south",
    "SW": "south-west",
    "W": "west",
    "NW": "north-west",
}

NOTES = {
    **{
        f"edge-{name}": f"You can't go {word}: that is off the edge of the board."
        for name, word in COMPASS_WORDS.items()
    },
    "unknown-direction": "Unknown direction. Use N, NE, E, SE, S, SW, W or NW.",
    "unknown-cell": "There is no such cell. Rows and columns run from 0 to 9.",
    "unknown-action": "That form asked for something this game does not do.",
    "here": "You are already there.",
    "not-next-door": "That cell is too far: tap one next to the car.",
    "not-marked": "That cell is not marked clear, so you can enter it only from next door.",
    "flagged": "That cell is flagged. Take the flag off to drive there.",
    "no-flag": "Home or a visited cell takes no flag.",
    "not-puzzle": "Hints and flags are for the puzzles.",
    "over": "This game is over.",
    "not-over": "This game is still on. Finish it or quit first.",
    "stale": "That page was out of date, so nothing moved. It has caught up.",
    "cookies": "Your game was not found: either cookies are off or it has expired. "
    "Allow cookies for this site, then drive on.",
    "damaged": "Your saved games were damaged and could not be read, so this is a fresh start.",
    "newer": "Your games were saved by a newer version of Grid Games. They are untouched, "
    "but you cannot drive here until this site is upgraded.",
}
