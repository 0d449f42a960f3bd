"""The Discord bot. Nothing in this package is public: the `bigtwo` command is its interface."""
