"""The dossier and the web app: views built from the store, and the templates that show them."""
