format: 1
library: pantry
safe: inferred
edit:
  Jar.kind: {default: KIND_JAR}
  Jar.size: {default: sizeof}
  Options: {extensible: true}
  Options.size: {default: sizeof}
  Options.version: {default: PANTRY_VERSION}
  Options.ratio: {default: 0.5}
  Options.depth: {default: -2}
  Options.is_cool: {default: true}
  Options.label: {default: PANTRY_LABEL}
  Options.corner: {default: [4, 9]}
  Label.name: {string: true}
  Label.wide: {string: true}

  list_jars.jars: {length: count, ask_twice: true, incomplete: PARTIAL}
  list_numbers.numbers: {length: count, ask_twice: true}
  list_kinds.kinds: {length: room, ask_twice: count}
  describe.prefix: {string: true}
  describe.text: {length: room, string: true, ask_twice: true}
  describe_wide.text: {byte_length: bytes, string: true, ask_twice: true}
  never_enough.numbers: {length: count, ask_twice: true, incomplete: 5}
  motto.text: {string: true, as_result: true}
  digest.bytes: {as_result: true}

  make_numbers.numbers: {dir: out, length: count, free: release}
  make_words.words: {dir: out, length: count, free: release}
  peek_jars.jars: {dir: out, length: count, borrowed: true}
  peek_jars.count: {dir: out}
  make_bytes: {length: size, free: release}
  peek_text: {length: length, string: true}
  row: {byte_length: row_bytes}
  magic: {length: 4}

  Piece.values: {length: count}
  Batch.name: {string: true}
  Batch.pieces: {length: count}
  Batch.weights: {length: count, optional: true}
  Batch.total: {length: 1}
  piece_sum.piece: {dir: in}
  pieces_sum.pieces: {length: count}
  batch_sum.batch: {dir: in}
  Source.data: {length: size, cursor: at}
  source_read.source: {dir: inout}
