"""Prints the low IR as WebAssembly, and runs it with wasmtime."""
