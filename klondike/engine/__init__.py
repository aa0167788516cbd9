"""The rules of Klondike. Imports nothing but itself; see docs/engine.md."""
