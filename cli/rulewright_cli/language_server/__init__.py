"""The language server: what the checker learns of unsaved files, in the terms of the Language Server Protocol."""
