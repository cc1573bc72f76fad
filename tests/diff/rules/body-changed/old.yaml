format: 1
api: sample
functions:
  version: {params: [major: u32, minor: u32], returns: u32, body: "major << 8 | minor"}
