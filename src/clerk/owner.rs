/// Declares an owner: a struct that borrows the parts of `Books` which it names, and holds the owners that it calls.
/// An owner cannot hold itself, so calls between owners never run in a circle.
macro_rules! owner {
    ($name:ident { $($field:ident $(: $other:ident)?),* }) => {
        pub struct $name<'a> {
            $($field: owner!(@type 'a $field $($other)?)),*
        }

        impl<'a> $name<'a> {
            pub fn over(books: &'a $crate::clerk::Books) -> Self {
                Self { $($field: owner!(@value books $field $($other)?)),* }
            }
        }
    };
    (@type $a:lifetime books) => { &$a $crate::clerk::Books };
    (@type $a:lifetime config) => { &$a $crate::config::Config };
    (@type $a:lifetime store) => { &$a $crate::store::Store };
    (@type $a:lifetime game) => { &$a $crate::game::Game };
    (@type $a:lifetime templates) => { &$a $crate::report::Templates };
    (@type $a:lifetime vigil) => { &$a $crate::clerk::books::Vigil };
    (@type $a:lifetime $field:ident $other:ident) => { $other<$a> };
    (@value $books:ident books) => { $books };
    (@value $books:ident $part:ident) => { $books.$part() };
    (@value $books:ident $field:ident $other:ident) => { $other::over($books) };
}
