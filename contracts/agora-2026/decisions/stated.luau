--!strict
-- The figures that a collector's notice states, and where they differ from the count.

local types = require("./types")

local NUMBERS =
    { "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve" }

local stated = {}

local function in_digits(notice: string?): string
    local text = (notice or ""):lower():gsub("%s+", " ")
    return ` {text:gsub("%a+", function(word: string): string
        local number = table.find(NUMBERS, word)
        return if number then `{number}` else word
    end)} `
end

local function first_number(text: string, patterns: { string }): number?
    for _, pattern in patterns do
        local found = text:match(pattern)
        if found then
            return tonumber(found)
        end
    end
    return nil
end

function stated.quorum(notice: string?): number?
    return first_number(in_digits(notice), { "quorum[%a ]-[ :=]+(%d+)" })
end

function stated.voters(notice: string?): number?
    return first_number(
        in_digits(notice),
        { "ballots: (%d+)", "voters ?[:=(] ?(%d+)", "(%d+) voters", "(%d+) ballots" }
    )
end

-- Gives each difference in words, and whether the notice has any tally.
function stated.differences(notice: string?, counted: types.Count, options: { string }): ({ string }, boolean)
    local text, found, has_tally = in_digits(notice), {}, false
    local function compare(what: string, figure: any, right: { number })
        if figure and not table.find(right, tonumber(figure) :: number) then
            table.insert(found, `it gives {figure} {what}, where the daemon counts {right[1]}`)
        end
    end
    compare("voters", stated.voters(notice), { #counted.rows })
    local ayes, noes = text:match("f/a%)?:? ?(%d+) ?/ ?(%d+)")
    for _, option in options do
        local heads, stages = 0, counted.stages[option] or { 0 }
        for _, row in counted.rows do
            heads += if row.vote[1] == option then 1 else 0
        end
        local word = option:lower():gsub("%p", "%%%0")
        local figures: { any } =
            { if option == "FOR" then ayes elseif option == "AGAINST" then noes else nil }
        for figure, after in text:gmatch(`%W{word}[ :=]+(%d+)(%s?%a*)`) do
            -- "for 9400" and "FOR 3 voters" are no totals.
            if #(figure :: string) < 4 and after ~= " voters" then
                table.insert(figures, figure)
            end
        end
        if #figures == 0 then
            figures = { text:match(`[ (](%d%d?%d?) {word}%W`) }
        end
        for _, figure in figures do
            compare(`as the strength of {option}`, figure, stages)
        end
        local voters = text:match(`%W{word} %((%d+)%)`)
        compare(`voting {option}`, voters, { heads })
        has_tally = has_tally or #figures > 0 or voters ~= nil
    end
    return found, has_tally
end

return stated
