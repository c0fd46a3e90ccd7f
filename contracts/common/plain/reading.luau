--!strict
-- Reads a text as its own game writes: under numbers and titles, and with its own words for a player and a proposal.

local wording = require("./wording")

-- By key, the grammar's word for each of a game's own.
export type Glossary = { [string]: string }
-- `terms` are the keys of the game's own words that it has.
export type Read = Sentence & { terms: { string }? }

local reading = {}

-- These need no definition, unless the game has given them a sense that the daemon does not know.
local USUAL: Glossary = { motion = "proposal", bill = "proposal" }
reading.USUAL = USUAL

local WORD = "%a[%a-]*"
local NUMBERS = {
    "^%*%*[Rr]ule %d+[.:]?%*%*[.:]?",
    "^%*%*%d+[.:]?%*%*[.:]?",
    "^[Rr]ule %d+ ?[.:)]%f[%s]",
    "^[Rr]ule %d+%f[\n]",
    "^[Rr]ule %d+ %-%f[%s]",
    "^%d%d%d ?[.:)]%f[%s]",
    "^%d%d%d %-%f[%s]",
}
local TITLES = { "^%*%*([^*\n]+)%*%*", "^%*([^*\n]+)%*", "^_+([^_\n]+)_+" }
local LONGEST_BARE_TITLE = 4

local function words_of(text: string): { string }
    local words: { string } = {}
    for word in text:gmatch(WORD) do
        table.insert(words, word :: string)
    end
    return words
end

-- Drops a rule's opening number, and makes its title a heading, which may still say when or for whom it holds.
local function with_heading(written: string): string
    local text = written:gsub("^%s*", ""):gsub("^([Rr]ule %d+) %(([^)\n]+)%):", "%1: **%2**:")
    local is_numbered = false
    for _, pattern in NUMBERS do
        local rest, found = text:gsub(`{pattern}%s*`, "")
        text, is_numbered = rest, is_numbered or found > 0
    end
    for _, pattern in TITLES do
        local title, rest = text:match(`{pattern}(.*)$`)
        local body = rest and (rest:match("^ *[:-]%s+(.*)") or rest:match("^ *\n%s*(.*)"))
            or rest and (title :: string):match(":$") and rest
        if title and body and (is_numbered or #words_of(title) <= LONGEST_BARE_TITLE) then
            return `# {title:gsub(":$", "")}\n{body}`
        end
    end
    return text
end

local function glossed(text: string, glossary: Glossary): string
    local function in_plain(place: number, word: string): string?
        local own, before = glossary[wording.key(word)], text:sub(math.max(place - 3, 1), place - 1)
        local next_word = text:match(`^ +({WORD})`, place + #word)
        if word:lower() == "an" and next_word and glossary[wording.key(next_word)] then
            return word:sub(1, 1)
        elseif not own or before:match('"$') then
            return nil
        end
        local plain = own .. if wording.key(word) == word:lower() then "" else "s"
        -- A capital within a sentence was the word's own.
        return if word:match("^%u") and not before:match("[%w,] $") then wording.titled(plain) else plain
    end
    return (text:gsub(`()({WORD})`, in_plain :: any))
end

-- Gives each sentence back the words that were written. It is made of runs of the text, which are found one by one.
local function restore(read: { Read }, written: { string }, plain: { string })
    local places: { [string]: { number } } = {}
    for place, word in plain do
        places[word:lower()] = places[word:lower()] or {}
        table.insert(places[word:lower()], place)
    end
    local function restored(text: string, from: number, terms: { string }): (string, number)
        local words, index, at, left = words_of(text:lower()), 0, from, 0
        local result = text:gsub(WORD, function(word: string): string
            index, at, left = index + 1, at + 1, left - 1
            for _, place in if left <= 0 then places[word:lower()] or {} else {} do
                local length = 0
                while
                    words[index + length]
                    and (plain[place + length] or ""):lower() == words[index + length]
                do
                    length += 1
                end
                if length > left or length == left and at <= from then
                    at, left = place, length
                end
            end
            if left <= 0 or written[at] == plain[at] then
                return word
            elseif #written[at] > #"an" then
                table.insert(terms, wording.key(written[at]))
            end
            return written[at]
        end)
        return result:gsub("¤", "$"), at
    end
    local from = 0
    for _, sentence in read do
        local terms = {}
        for _, shorter in sentence.shortened do
            shorter.text, shorter.without =
                restored(shorter.text, from, {}), restored(shorter.without, from, {})
        end
        sentence.text, from = restored(sentence.text, from, terms)
        sentence.terms = terms
    end
end

local function read_with(text: string, glossary: Glossary): { Read }
    -- No pattern can have a dollar sign, so another stands for it.
    local plain = (if next(glossary) then glossed(text, glossary) else text):gsub("%$", "¤")
    local read: { Read } = sentences(plain) :: any
    if plain ~= text then
        restore(read, words_of(text), words_of(plain))
    end
    return read
end

-- The words that the sentences of other rules define, or have used in the usual sense.
function reading.glossary(except: string?): Glossary
    local glossary: Glossary = {}
    for _, holder in flipped("Running") do
        for key, own in if holder.Running.id ~= except then holder.Running.glossary or {} else {} do
            glossary[key] = own
        end
    end
    return glossary
end

local function is_unclaimed(key: string, except: string?): boolean
    for _, holder in flipped("Running") do
        if holder.Running.id ~= except and wording.mentions(holder.Running.written :: string, key) then
            return false
        end
    end
    return not find(key) and not meaning(key).asset
end

-- `id` is that of the text, if it is amended.
function reading.read(written: string, id: string?): { Read }
    local text, glossary = with_heading(written), reading.glossary(id)
    for key, own in USUAL do
        if not glossary[key] and wording.mentions(text, key) and is_unclaimed(key, id) then
            glossary[key] = own
        end
    end
    local read, definitions = read_with(text, glossary), {} :: { [string]: Read }
    for _, sentence in read do
        for _, part in sentence.meaning and sentence.meaning.parts or {} do
            for _, term: any in part.terms or {} do
                local word: string, own: string = term.word, term.own
                -- A word that has that sense already was read in it.
                word = wording.key(word) == own and table.remove(sentence.terms or {}, 1) or word
                term.word, glossary[wording.key(word)], definitions[sentence.text] = word, own, sentence
            end
        end
    end
    if not next(definitions) then
        return read
    end
    read = read_with(text, glossary)
    for place, sentence in read do
        read[place] = definitions[sentence.text] or sentence
    end
    return read
end

return reading
