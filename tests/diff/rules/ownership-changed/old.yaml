format: 1
functions:
  get: {params: [object: {type: IUnknown**, dir: out}]}
