"""Expands the lowered rules into the low IR. All that the rules mean is settled here, and no pass changes it."""
