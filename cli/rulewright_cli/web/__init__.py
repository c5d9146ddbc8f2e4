"""The table in a browser: a server over `rulewright.session`, and the page that it sends."""
