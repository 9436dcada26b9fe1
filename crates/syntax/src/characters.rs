//! The classes of characters that the reader and the writer must agree on.
//!
//! ASCII follows ISO. Beyond it, letters make names, punctuation and symbols glue together as `+`
//! and `=` do, and any other visible character is an atom by itself.

use unicode_properties::{GeneralCategory, GeneralCategoryGroup, UnicodeGeneralCategory};

/// Whether `character` can continue a name or a variable.
#[inline]
pub fn is_alphanumeric(character: char) -> bool {
    if character.is_ascii() {
        return character.is_ascii_alphanumeric() || character == '_';
    }
    is_letter(character)
        || matches!(
            character.general_category(),
            GeneralCategory::NonspacingMark
                | GeneralCategory::SpacingMark
                | GeneralCategory::DecimalNumber
                | GeneralCategory::ConnectorPunctuation
        )
}

/// Whether `character` is a decimal digit, in any script.
#[inline]
pub fn is_digit(character: char) -> bool {
    character.is_ascii_digit()
        || !character.is_ascii() && character.general_category() == GeneralCategory::DecimalNumber
}

/// Whether `character` starts a variable.
#[inline]
pub fn starts_variable(character: char) -> bool {
    character == '_' || (character.is_uppercase() && is_letter(character))
}

/// Whether `character` starts an unquoted name such as `knight`.
#[inline]
pub fn starts_name(character: char) -> bool {
    is_letter(character) && !character.is_uppercase()
}

/// Whether `character` is one of those that make atoms such as `=..`.
#[inline]
pub fn is_symbol(character: char) -> bool {
    match character {
        '#' | '$' | '&' | '*' | '+' | '-' | '.' | '/' | ':' | '<' | '=' | '>' | '?' | '@' | '^'
        | '~' | '\\' => true,
        '\0'..='\x7f' => false,
        _ => matches!(
            character.general_category_group(),
            GeneralCategoryGroup::Punctuation | GeneralCategoryGroup::Symbol
        ),
    }
}

/// Whether `character` separates tokens and means nothing else.
#[inline]
pub fn is_layout(character: char) -> bool {
    character.is_whitespace()
}

/// Whether `character` can stand between quotes without an escape and still be seen.
#[inline]
pub fn is_visible(character: char) -> bool {
    if character.is_ascii() {
        return !character.is_ascii_control();
    }
    !matches!(
        character.general_category_group(),
        GeneralCategoryGroup::Other | GeneralCategoryGroup::Separator
    )
}

/// Whether `text` would be read as one variable.
pub fn is_variable_name(text: &str) -> bool {
    text.starts_with(starts_variable) && text.chars().all(is_alphanumeric)
}

#[inline]
fn is_letter(character: char) -> bool {
    if character.is_ascii() {
        return character.is_ascii_alphabetic();
    }
    character.general_category_group() == GeneralCategoryGroup::Letter
        || character.general_category() == GeneralCategory::LetterNumber
}
