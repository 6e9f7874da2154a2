"""The data folder: the record, the ledger, the tables and their catalogue."""
