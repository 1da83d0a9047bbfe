"""Routes for the messages that have gone, or are to go, to the caller's webhook."""

from fastapi import APIRouter

from pairwright.service.api.events import Limit, Number
from pairwright.service.web.dependencies import Owner, StoreDep
from pairwright.service.webhooks import outbox
from pairwright.service.webhooks.outbox import Delivery, DeliveryStatus

router = APIRouter(prefix="/v1/webhooks/deliveries", tags=["Webhooks"])


@router.get("")
def list_deliveries(
    owner: Owner,
    store: StoreDep,
    status: DeliveryStatus | None = None,
    limit: Limit = 100,
    offset: Number = 0,
) -> list[Delivery]:
    """The newest first. The operator sets the address, with `pairwright webhooks set`."""
    return outbox.list_deliveries(store, owner, status, limit, offset)


@router.post("/{delivery}/retry", status_code=202)
def retry_delivery(owner: Owner, store: StoreDep, delivery: str) -> Delivery:
    """Send a message again, under the same `webhook-id`."""
    return outbox.send_again(store, owner, delivery)
