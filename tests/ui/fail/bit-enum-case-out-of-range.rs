use ods::def_enum;

#[def_enum(flags = u8)]
enum Access {
    Read = 1,
    Write = 256,
}

#[def_enum(flags = u8)]
enum Shifted {
    Read = 1,
    Write = 1 << 8,
}

#[def_enum(flags = i8)]
enum Signed {
    Read,
    #[format()]
    Write = 2,
}

fn main() {}
