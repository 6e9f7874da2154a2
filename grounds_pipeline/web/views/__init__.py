"""What each page shows, as typed values. Nothing here knows about HTML or HTTP."""
