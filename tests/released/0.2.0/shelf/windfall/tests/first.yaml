# yaml-language-server: $schema=../.schema/scenario.schema.json
#
# A scenario lays out the table (`given`), makes moves (`play`), and says what must then be true (`expect`).
# Add one for each change that you make, with a line of --- between them.
name: The players are told of the house rule
steps:
  - said: Windfall is in play.
