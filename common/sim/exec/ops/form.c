/** @file form.c
 *  Reads a mnemonic's words, and matches them against the patterns of the opcode tables. */
#include "sim/exec/ops/form.h"

#include <string.h>

#define SPELLING(name, spelling) spelling,
static const char *const rounding_words[] = {ROUNDINGS(SPELLING) NULL};
static const char *const mode_words[] = {MODES(SPELLING) NULL};
static const char *const combiner_words[] = {COMBINERS(SPELLING) NULL};

static bool starts_with(const char *text, Word word) {
    return text[0] == word.text[0] && strncmp(text, word.text, word.length) == 0;
}

static bool word_is(Word word, const char *spelling) {
    return starts_with(spelling, word) && spelling[word.length] == '\0';
}

/* The enumerator that the word spells, or zero, which every one of these enums leaves free. */
static unsigned enumerator_of(Word word, const char *const *spellings) {
    for (unsigned i = 0; spellings[i]; i++)
        if (word_is(word, spellings[i]))
            return i + 1;
    return 0;
}

/* An unknown or repeated modifier needs no complaint here: it matches no pattern. */
static void note_modifier(Form *form, Word word) {
    form->rounding |= enumerator_of(word, rounding_words);
    form->mode |= enumerator_of(word, mode_words);
    form->combiner |= enumerator_of(word, combiner_words);
    form->ftz |= word_is(word, "ftz");
    form->sat |= word_is(word, "sat");
    form->relu |= word_is(word, "relu");
    form->cc |= word_is(word, "cc");
    form->wrap |= word_is(word, "wrap");
}

static void note_type(Form *form, PtxType type) {
    if (form->type == PTX_NO_TYPE)
        form->type = type;
    else if (form->second_type == PTX_NO_TYPE)
        form->second_type = type;
    else
        form->third_signed = ptx_type_is_signed(type);
}

bool mnemonic_read(const char *text, Mnemonic *mnemonic) {
    *mnemonic = (Mnemonic){.opcode = {text, strcspn(text, "."), false}};
    for (text += mnemonic->opcode.length; *text == '.';) {
        Word word = {text + 1, strcspn(text + 1, "."), false};
        if (mnemonic->word_count == MAX_WORDS)
            return false;
        PtxType type = ptx_type_named(word.text, word.length);
        word.is_type = type != PTX_NO_TYPE;
        if (word.is_type)
            note_type(&mnemonic->form, type);
        else
            note_modifier(&mnemonic->form, word);
        mnemonic->words[mnemonic->word_count++] = word;
        text = word.text + word.length;
    }
    return true;
}

static bool ends_choice(char c) {
    return c == '|' || c == '?' || c == '.' || c == '\0';
}

static bool is_among(Word word, const char *choices) {
    for (;; choices++) {
        if (starts_with(choices, word) && ends_choice(choices[word.length]))
            return true;
        while (!ends_choice(*choices))
            choices++;
        if (*choices != '|')
            return false;
    }
}

/* Crosses off one word that is among the choices: any modifier, but only the next type. */
static bool take_word(const Mnemonic *mnemonic, const char *choices, unsigned *taken) {
    bool passed_a_type = false;
    for (unsigned i = 0; i < mnemonic->word_count; i++) {
        Word word = mnemonic->words[i];
        if (*taken >> i & 1 || (word.is_type && passed_a_type))
            continue;
        if (is_among(word, choices)) {
            *taken |= 1U << i;
            return true;
        }
        passed_a_type |= word.is_type;
    }
    return false;
}

bool mnemonic_matches(const Mnemonic *mnemonic, const char *pattern) {
    if (!starts_with(pattern, mnemonic->opcode) || pattern[mnemonic->opcode.length] != '.')
        return false;
    unsigned taken = 0;
    for (pattern += mnemonic->opcode.length; *pattern == '.';) {
        const char *choices = pattern + 1;
        pattern = choices + strcspn(choices, ".");
        if (!take_word(mnemonic, choices, &taken) && pattern[-1] != '?')
            return false;
    }
    return taken == (1U << mnemonic->word_count) - 1;
}
