"""Reading the module's logs. Moves come from stamps and drags, claims from pieces, nothing from chat."""
