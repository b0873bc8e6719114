"""For load balancers and monitors: whether a move could be stored right now."""

from flask import Blueprint, Response, current_app

from gridgames.storage import StoreDown
from gridgames.web.core.current import current_store

blueprint = Blueprint("health", __name__)


@blueprint.get("/healthz")
def health() -> Response:
    try:
        current_store().check()
    except StoreDown as error:
        current_app.logger.error("GET /healthz: the store is not answering: %s", error)
        return Response("the store is not answering\n", 503, mimetype="text/plain")
    return Response("ok\n", mimetype="text/plain")
