"""The designer. The browser owns the design (web/store.js); this package answers its requests."""
