"""Scripts and the abilities of rows. Each is checked, and then lowered to plain steps and expressions."""
