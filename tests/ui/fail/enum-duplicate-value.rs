use ods::def_enum;

#[def_enum]
enum Mode {
    Fast = 1,
    Slow = 1,
}

#[def_enum(flags = u8)]
enum Access {
    Read = 1,
    Write = 1,
}

#[def_enum(flags = u8)]
enum Combined {
    Both = 1 | 2,
    All = 3,
}

fn main() {}
