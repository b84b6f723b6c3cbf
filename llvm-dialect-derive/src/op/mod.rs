use crate::errors::Errors;
use proc_macro2::TokenStream;
pub const OP_KEYS: [crate::keys::Key; 0] = [];
pub fn expand(_: Vec<TokenStream>, i: TokenStream, _: &mut Errors) -> TokenStream {
    i
}
pub fn check_layer(_: TokenStream, _: &mut Errors) {}
pub fn unit_struct(i: TokenStream, _: &str) -> syn::Result<syn::ItemStruct> {
    syn::parse2(i)
}
