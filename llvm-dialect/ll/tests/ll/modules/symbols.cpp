// Symbols, constants, attributes and debug info of many kinds, for any target.
struct Base { virtual ~Base(); virtual int f(int) const; unsigned bits : 3; static const long limit = -7; };
struct Other { virtual void g(); };
struct Derived : Other, virtual Base { int f(int x) const override { return x + bits; } };
Base::~Base() {}
enum class Colour : unsigned long long { red, last = ~0ull };
template <class T, int N> struct Row { T cells[N]; static inline T seed = T(1.5); T sum() { return cells[0] + seed; } };
union Bits { float real; char bytes[4]; };
struct [[gnu::packed]] Tight { char tag; long double value; };
namespace outer::inner { inline int calls; int next() { return ++calls; } }
using outer::inner::next;

Row<double, 3> row = {{0.1, -0.0, __builtin_nan("5")}};
double *middle = &row.cells[1];
Tight tight = {'\377', 1.25L};
Bits bits = {.real = 1e-40f};
Colour colour = Colour::last;
const char *const words[] = {"caf\303\251", "\"\\\n"};
int (Base::*method)(int) const = &Base::f;
[[gnu::used, gnu::aligned(64)]] static int kept = 3;
[[gnu::weak]] int replaceable;
[[gnu::section("mine")]] int placed = 1;
extern "C" int plain(int x) { return x * next(); }
Base *make(void *at) { return static_cast<Derived *>(at); }
double total() { static Derived one; return row.sum() + one.f(2); }

#if !defined __NVPTX__ && !defined __AMDGPU__
thread_local int own = next();
extern "C" [[gnu::alias("plain")]] int second_name(int);
asm(".globl marker");
#endif
