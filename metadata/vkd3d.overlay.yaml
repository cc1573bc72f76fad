# Direct3D 12 on Linux, by vkd3d: the same interfaces, in Microsoft's convention.
# bindsmith generate metadata/directml.yaml --overlay metadata/vkd3d.overlay.yaml --only 'ID3D12*' --only D3D12CreateDevice
format: 1
api: vkd3d
doc: Direct3D 12 by vkd3d.
library: libvkd3d-utils.so.1
com: microsoft
targets: x86_64-linux
edit:
  D3D12CreateDevice: {library: libvkd3d-utils.so.1, convention: microsoft}
