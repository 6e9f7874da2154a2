"""The review queue, whole."""

from grounds_pipeline.watch.review.waiting import items_in_order, waiting_ids


def pending(store, entity=None):
    return items_in_order(store, waiting_ids(store, entity))
