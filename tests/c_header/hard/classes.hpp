// What a C++ header can hold beside interfaces.
#include <stdint.h>
namespace audio {
enum class Rate : uint16_t { Low = 8000, High = 48000 };
enum class Depth : int8_t { Low = -1, High = 1 };
using Sample = float;
constexpr int CHANNELS = 2;
struct Frame { Sample left, right; bool muted; float peak() const; };
struct Owner { ~Owner(); int *data; };
template <class T> struct Ring { T *items; };
struct Mixer { Ring<Frame> ring; int level; };
struct ISink {
    virtual void Write(int sample) = 0;
    virtual void Flush() = 0;
    virtual void Write(const Frame &frame) = 0;
    virtual void Log(const char *format, ...) = 0;
    virtual ~ISink() {}
};
struct IFile : ISink { void Flush() override = 0; virtual Rate GetRate() const = 0; };
int mangled(int);
extern "C" IFile *open_file(const char *path, Depth depth);
extern "C" void adopt(Owner owner);
}
#define NO_FILE nullptr
#define ENABLED true
extern "C" inline int peek(int &value) { return value; }
