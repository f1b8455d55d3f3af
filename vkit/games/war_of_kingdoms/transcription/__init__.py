"""Reading the module's logs. Moves come from stamps and drags, claims from the pieces, and nothing from chat."""
