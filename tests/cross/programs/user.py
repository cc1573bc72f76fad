import probe


def move(point, step, load):
    return probe.Point(point.x + step.only, point.y + load.weight * load.count)


flags = probe.Flags(low=5, wide=-65000, large=-(1 << 38))
probe.raw.bump(flags)
point = probe.swap(probe.Point(1.5, 2.5))
print(flags.low, flags.wide, flags.flag, flags.large)
print(f"{point.x:g} {point.y:g} {probe.relay(move):g}")
print(f"{probe.total(2.5, 0):g} {probe.total(2, 2, 1, 0.5, -4, 0.25):g}")
