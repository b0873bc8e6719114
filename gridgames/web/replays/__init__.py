"""What a link to a board or a drive opens."""

from gridgames.web.replays import gold, open_box, previews, routes, sharing, transcripts

BLUEPRINTS = [it.blueprint for it in (gold, open_box, previews, routes, sharing, transcripts)]
