"""The only place that speaks LSP and converts positions."""
