"""The stages of an audit as plain functions: load from the store, call, and store."""
