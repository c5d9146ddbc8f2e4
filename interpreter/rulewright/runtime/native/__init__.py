"""A game as native code: the runtime's parts that go inside the module. Importing it costs time, so do so late."""
