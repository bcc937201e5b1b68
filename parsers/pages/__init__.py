"""Forum pages to messages, one module or package per engine."""
