//! `#[def_constraint]`: a constraint from a function's signature.

use heck::ToUpperCamelCase;
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::spanned::Spanned;
use syn::{FnArg, ItemFn, LitStr, ReturnType, Type};

use crate::errors::Errors;
use crate::record::{is_named, wrapped_type};

pub fn expand(words: TokenStream, item: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let words = syn::parse2::<LitStr>(words)
        .map_err(|error| syn::Error::new(error.span(), "expected what the constraint accepts, in quotes"));
    let words = errors.keep(words).unwrap_or_else(|| LitStr::new("", proc_macro2::Span::call_site()));
    let function =
        syn::parse2(item.clone()).map_err(|error| syn::Error::new(error.span(), "this macro goes on a function"));
    let function: Option<ItemFn> = errors.keep(function);
    let constraint = function.as_ref().and_then(|function| errors.keep(constraint(&words, function)));
    // The words say it all, so a public constraint needs no doc comment besides.
    let is_bare = function.is_some_and(|function| !function.attrs.iter().any(|attr| attr.path().is_ident("doc")));
    let doc = format!("The function of a constraint: {}.", words.value().replace(['{', '}'], "`"));
    let (doc, errors) = (is_bare.then(|| quote!(#[doc = #doc])), errors.into_tokens());
    quote!(#doc #item #constraint #errors)
}

fn referent(ty: &Type) -> Option<&Type> {
    if let Type::Reference(reference) = ty { Some(&reference.elem) } else { None }
}

/// How one parameter takes a field: its bound, its `Input` variant, and the argument.
fn input(ty: &Type, index: usize) -> syn::Result<(TokenStream, TokenStream, TokenStream)> {
    let private = quote!(::ods::__private);
    let optional = wrapped_type(ty, "Option");
    let needed = optional.is_none().then(|| quote!(?));
    match referent(optional.unwrap_or(ty)) {
        None if is_named(ty, "TypeHandle") => {
            Ok((quote!(#private::AnyField), quote!(Type), quote!(args[#index].ty()?)))
        }
        Some(Type::Slice(_)) if optional.is_none() => {
            Ok((quote!(#private::AnyField), quote!(Types), quote!(args[#index].types()?)))
        }
        Some(any @ Type::TraitObject(_)) => {
            Ok((quote!(#private::FieldStoring<#any>), quote!(Attr), quote!(args[#index].any_attr() #needed)))
        }
        Some(attr) => Ok((quote!(#private::FieldStoring<#attr>), quote!(Attr), quote!(args[#index].attr() #needed))),
        None => Err(syn::Error::new(
            ty.span(),
            "take a field as `TypeHandle`, `&[TypeHandle]`, `&Attribute` or `Option<&Attribute>`",
        )),
    }
}

/// A parameter's name and type.
fn typed(input: &FnArg) -> Option<(String, &Type)> {
    let FnArg::Typed(typed) = input else { return None };
    Some((typed.pat.to_token_stream().to_string(), &typed.ty))
}

fn constraint(words: &LitStr, function: &ItemFn) -> syn::Result<TokenStream> {
    let (vis, call) = (&function.vis, &function.sig.ident);
    let name = crate::names::text(call).to_upper_camel_case();
    let name = syn::parse_str::<Ident>(&name).map(|name| Ident::new(&name.to_string(), call.span()));
    let name = name.map_err(|_| syn::Error::new(call.span(), "this name has no CamelCase form; choose another"))?;
    let params: Vec<(String, &Type)> = function.sig.inputs.iter().filter_map(typed).skip(1).collect();
    let wrong = |span| {
        syn::Error::new(
            span,
            "a constraint takes `&Context` first, and returns `bool`, `TypeHandle`, `Option<TypeHandle>` or `Option<TypeList>`",
        )
    };
    if function.sig.inputs.iter().find_map(typed).and_then(|first| referent(first.1)).is_none() {
        return Err(wrong(function.sig.paren_token.span.join()));
    }
    let ReturnType::Type(_, output) = &function.sig.output else { return Err(wrong(call.span())) };
    let is_test = is_named(output, "bool");
    let fields = params.get(usize::from(is_test)..).ok_or_else(|| wrong(call.span()))?;

    let mut text = words.value();
    let mut doc = text.clone();
    for (index, (field, _)) in fields.iter().enumerate() {
        text = text.replace(&format!("{{{field}}}"), &format!("{{{index}}}"));
        doc = doc.replace(&format!("{{{field}}}"), &format!("`{field}`"));
    }
    let doc = format!("A constraint: {doc}.");
    let generics: Vec<Ident> = (0..fields.len()).map(|index| format_ident!("Field{index}")).collect();
    let marker = (!fields.is_empty()).then(|| quote!(<#(#generics),*>(::core::marker::PhantomData<(#(#generics,)*)>)));
    let item = quote!(#[doc = #doc] #vis struct #name #marker;);

    let subject = params.first().map(|param| param.1).filter(|_| is_test && fields.is_empty());
    if let Some(value) = subject.and_then(referent) {
        // A list's plain value is a `Vec`, and a string's is a `String`.
        let value = match value {
            Type::Slice(syn::TypeSlice { elem, .. }) => quote!(::ods::__private::Vec<#elem>),
            _ if is_named(value, "str") => quote!(::pliron::alloc::string::String),
            _ => quote!(#value),
        };
        return Ok(quote! {
            #item
            impl ::ods::ValueConstraint<#value> for #name {
                fn describe() -> ::pliron::alloc::string::String { ::core::convert::From::from(#text) }
                fn holds(__ctx: &::ods::__private::Context, __value: &#value) -> bool { #call(__ctx, __value) }
            }
        });
    }
    if subject.is_some_and(|subject| is_named(subject, "Ptr")) {
        return Ok(
            quote!(#item impl ::ods::BlockConstraint for #name { const DEF: ::ods::BlockTest = ::ods::BlockTest { words: #text, holds: #call }; }),
        );
    }

    let inputs =
        fields.iter().enumerate().map(|(index, field)| input(field.1, index)).collect::<syn::Result<Vec<_>>>()?;
    let (bounds, kinds, args) =
        (inputs.iter().map(|input| &input.0), inputs.iter().map(|input| &input.1), inputs.iter().map(|input| &input.2));
    let inputs = quote!(&[#(::ods::__private::Input::#kinds(<#generics as ::ods::__private::AnyField>::INDEX)),*]);
    let def = match wrapped_type(output, "Option") {
        None if is_test && fields.is_empty() => quote!(Test(#text, #call)),
        None if is_test => {
            quote!(Relation(#text, #inputs, |__ctx, __ty, args| ::core::option::Option::Some(#call(__ctx, __ty, #(#args),*))))
        }
        None if is_named(output, "TypeHandle") && fields.is_empty() => quote!(Fixed(#text, #call)),
        Some(ty) if is_named(ty, "TypeHandle") => {
            quote!(Computed(#text, #inputs, |__ctx, args| #call(__ctx, #(#args),*)))
        }
        Some(ty) if is_named(ty, "TypeList") => quote!(List(#text, #inputs, |__ctx, args| #call(__ctx, #(#args),*))),
        _ => return Err(wrong(output.span())),
    };
    Ok(quote! {
        #item
        impl<#(#generics: #bounds),*> ::ods::TypeConstraint for #name<#(#generics),*> {
            const DEF: ::ods::Constraint = ::ods::Constraint::#def;
        }
    })
}
