"""Grounds checks what AI answer engines say about a company against the sources they cite."""
