"""Findings, sampling, trends, review and alerts."""
