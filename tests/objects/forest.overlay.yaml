format: 1
api: forest
library: forest
safe: inferred

handles:
  Forest: {type: forest*, free: forest_close, methods: forest_*}
  Tree: {type: tree*, free: tree_free, add_ref: tree_ref, parent: Forest, methods: tree_*}
  Twig: {type: twig*, free: twig_free, parent: Twig, methods: twig_*}
  Seed: {type: seed*, free: seed_free, methods: [seed_new, seed_weight], threads: movable}
  Plant: {type: plant*, methods: plant_*}
  Oak: {type: oak*, free: oak_free, usable_as: Plant, methods: oak_*}
  Ledger: {type: ledger*, free: ledger_free, methods: ledger_*, threads: shared}
  gate: {type: i32, free: gate_close, invalid: -1, methods: gate_*}
  ticket: {type: i32, free: ticket_return, invalid: -1}

edit:
  forest_soil: {safe: true}
  forest_centre: {borrowed: true}
  forest_chart: {free: chart_free}
  forest_part: {borrowed_if_equal: f}
  forest_grow: {last_error: true, status: true, fails_with: -1}
  forest_grow.out: {dir: out}
  forest_sow.s: {consumed: true}
  forest_try_sow: {last_error: true, status: true, fails_with: -1}
  forest_try_sow.s: {consumed: on_success}
  forest_total.trees: {length: count, dir: in}
  forest_total.bonus: {optional: true}
  twig_new: {free: twig_free}
  twig_new.from: {optional: true}
  spare_seed: {free: seed_scrap}
  forest_visit.visit: {user_data: context, scope: call}
  visitor.context: {user_data: true}
