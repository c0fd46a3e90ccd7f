--!strict
-- Reads what a Runner chooses for a Disk. Choices of one sort keep their order, and the sorts may come in any.

local features = require("./features")
local grid = require("./grid")
local stacks = require("./stacks")

-- Each sort is "Cell", "Disk", "Index", "Runner" or "Feature".
export type Choices = { [string]: { any } }

local SORTS = { "Runner", "Disk", "Cell", "Index", "Feature" }
local NUMBERS = { "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten" }
local LONGEST_NAME = 6
local FILLERS = (
    "a an and as at be cell cells choose choosing disk disks feature features for from heap in index indexes "
    .. "indices into my no none nothing of on onto position runner selecting stack target targeting the their eir "
    .. "then to using with"
):split(" ")

local function words_of(written: string): { string }
    local plain = written:gsub("“", " "):gsub("”", " "):gsub('[,;:&"{}]', " ")
    local found: { any } = {}
    for word in plain:gmatch("%S+") do
        table.insert(found, word :: any)
    end
    return found
end

local function feature_called(written: string): string?
    for _, name in features.NAMES do
        if name:lower():gsub("%-", " ") == written:lower():gsub("%-", " ") then
            return name
        end
    end
    return nil
end

local function runner_called(written: string): Holder?
    local holder = find(written) or find((written:gsub("'s$", ""):gsub("’s$", "")))
    return if is(holder, "person") then holder else nil
end

local function one_word(word: string): (string?, any)
    local lowered, spelt = word:lower(), table.find(NUMBERS, word:lower())
    if lowered:match("%.c$") then
        check(table.find(stacks.DISKS, lowered), `there is no Disk called {word}`)
        return "Disk", lowered
    elseif spelt or word:match("^%-?%d+$") then
        return "Index", if spelt then spelt - 1 else tonumber(word)
    end
    local place = grid.read(word)
    return place and "Cell", place
end

-- The choice that starts at a word, and how many words it takes. A filler has no sort.
local function choice_at(words: { string }, at: number, runner: Holder): (string?, any, number)
    for length = math.min(LONGEST_NAME, #words - at + 1), 1, -1 do
        local phrase = table.concat(words, " ", at, at + length - 1)
        local feature, named = feature_called(phrase), runner_called(phrase)
        -- A Runner called R2 is no slip for a Cell.
        local is_a_name = named and phrase:match("^%a") and not table.find(grid.PLACES, phrase:upper())
        if length == 1 and not is_a_name then
            local sort, value = one_word(phrase)
            if sort then
                return sort, value, 1
            end
        end
        if feature then
            return "Feature", feature, length
        elseif named and (phrase == named.name or not table.find(FILLERS, phrase:lower())) then
            check(is(named, "player"), `{named} is not a Runner`)
            return "Runner", named, length
        end
    end
    local word = words[at]:lower()
    if word == "me" or word == "myself" then
        return "Runner", runner, 1
    elseif not table.find(FILLERS, word) then
        hold(`"{words[at]}" is no Cell, Disk, Index, Runner or Feature`)
    end
    return nil, nil, 1
end

local choices = {}

function choices.read(written: string, runner: Holder): Choices
    local chosen: Choices = { Runner = {}, Disk = {}, Cell = {}, Index = {}, Feature = {} }
    local words, at = words_of(written), 1
    while at <= #words do
        local sort, value, length = choice_at(words, at, runner)
        if sort then
            table.insert(chosen[sort], value)
        end
        at += length
    end
    return chosen
end

-- Takes the next choice of a sort, if there is one.
function choices.next(chosen: Choices, sort: string): any
    return table.remove(chosen[sort], 1)
end

function choices.one(chosen: Choices, sort: string, disk: string): any
    return choices.next(chosen, sort) or fail(`{disk} needs another {sort} to be chosen`)
end

function choices.all(chosen: Choices, sort: string): { any }
    local taken = chosen[sort]
    chosen[sort] = {}
    return taken
end

function choices.require_all_used(chosen: Choices, disk: string)
    for _, sort in SORTS do
        check(#chosen[sort] == 0, `{disk} has no use for the {sort} {chosen[sort][1]}`)
    end
end

return choices
