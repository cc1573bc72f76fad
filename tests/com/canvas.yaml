# shapes.yaml, and what it takes to try several interfaces on one object.
# Each language implements this canvas, and each has a caller that checks all of it.
format: 1
api: shapes
include: ../../metadata/shapes.yaml

structs:
  Bounds:
    fields:
      - low: Point
      - high: Point
      - area: f64

interfaces:
  # ICanvas:
  #   Draw        E_INVALIDARG if the path has no points, and S_FALSE if its fill is
  #               FILL_NONE. Otherwise it counts the path, atomically, and gives S_OK.
  #   GetOrigin   (width / 2, -1.5)
  #   CountPaths  The paths counted.
  IBounded:
    base: ICanvas
    iid: 0c9d1a70-4b1e-4c53-8a0e-6f2b7c3d9e41
    methods:
      - GetBounds:
          doc: low is (-margin, -margin), high is (width + margin, margin), area is width * margin.
          params: [margin: f32]
          returns: Bounds
  IBrittle:
    base: IUnknown
    iid: 8e2f5b11-93c4-4d7a-b6f0-1a5c9d0e7f22
    methods:
      - Break:
          doc: Panics or raises where the language can, and otherwise gives E_FAIL.
          returns: hresult
      - Sum:
          doc: Adds the values up.
          params:
            - values: {type: const i32*, length: count}
            - count: u32
            - total: {type: i64*, dir: out}
          returns: hresult
  INever:
    doc: No canvas has this.
    base: IUnknown
    iid: 3d7c6e58-20aa-4f19-9c83-5b4e0f1a2d63
