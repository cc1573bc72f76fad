format: 1
macros: ["MAKE(a, b)"]
