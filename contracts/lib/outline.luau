--!strict
-- The paragraphs, lists, items and sentences of a text, and the wrapping of its lines.
--
-- While a text is edited, each line break that only wraps a line is a "\r". A "\n" is then always meant.

-- In bytes, both included.
export type Span = { first: number, last: number }
-- A paragraph or an item, from its first word or its `bullet`.
export type Part = {
    first: number,
    last: number,
    unit: string,
    indent: number,
    bullet: string?,
    -- Where the list that it introduces or holds ends.
    reach: number?,
    parent: Part?,
    -- A list's items, and an item's list.
    items: { Part }?,
    list: Part?,
}

-- A line at least this long, with the word after it, was wrapped.
local FULL_LINE = 54
local ABBREVIATIONS = { "e.g", "i.e", "syn", "cf", "vs", "viz", "no", "mr", "ms", "dr", "etc" }

local outline = {}

-- The "-", "3." or "(a)" that some words start with.
function outline.bullet(words: string): string?
    local mark = words:match("^%s*(%S+)[ \t]") or ""
    local label = mark:match("^%(?(%w+)[.)]$") or ""
    local is_label = label:match("^%d%d?$") or label:match("^%a$") or label:match("^[ivx]+$")
    return if is_label or mark == "-" or mark == "*" or mark == "•" then mark else nil
end

local function indent_of(line: string): number
    return #(line:match("^[ \t]*") or "")
end

local function is_table(line: string): boolean
    return line:match("%S   +%S") ~= nil
end

-- Turns each line break that only wraps a line into "\r".
function outline.softened(text: string): string
    local pieces, previous, indent, is_item, is_spilt = {}, "", 0, false, false
    for index, line in text:split("\n") do
        local word, bullet = line:match("%S+"), outline.bullet(line)
        local is_full = word ~= nil and previous:match("%S") ~= nil and #previous + #word >= FULL_LINE

        -- A sentence may end in a number that has wrapped.
        local starts_item = bullet ~= nil
            and (
                is_item
                or not is_full
                or not previous:match("%w$")
                or not bullet:match("^%d+%.")
                or bullet == "1."
            )
        local is_soft = word ~= nil
            and previous:match("%S") ~= nil
            and not starts_item
            and not (is_table(previous) or is_table(line))
            and (is_full or is_spilt)
        table.insert(pieces, (if index == 1 then "" elseif is_soft then "\r" else "\n") .. line)
        if not is_soft then
            indent, is_item = indent_of(line), bullet ~= nil
        end
        previous, is_spilt = line, is_soft and indent_of(line) < indent
    end
    return table.concat(pieces)
end

-- Wraps one line anew. The later lines of an item hang under its first word.
function outline.filled(line: string, width: number): string
    local lead, bullet = line:match("^[ \t]*") or "", outline.bullet(line)
    local hang = line:match("\r([ \t]*)") or lead .. string.rep(" ", if bullet then #bullet + 1 else 0)
    local lines: { string }, current: string = {}, lead
    for gap, word in line:sub(#lead + 1):gsub("[ \t]*\r[ \t]*", " "):gmatch("(%s*)(%S+)") :: any do
        if
            current:match("%S")
            and current ~= lead .. (bullet or "")
            and #(`{current}{gap}{word}`):gsub("[\128-\191]", "") > width
        then
            table.insert(lines, current)
            current = `{hang}{word}`
        else
            current ..= `{gap}{word}`
        end
    end
    table.insert(lines, current)
    return table.concat(lines, "\n")
end

-- Each run of lines that a blank line or a bullet sets apart.
local function blocks(text: string): { Part }
    local found: { Part }, at, open = {}, 1, false
    for _, line in text:split("\n") do
        local words, indent = line:match("^.*%S"), indent_of(line)
        local bullet, latest = outline.bullet(line), found[#found]
        if words and open and not bullet and not (latest.bullet and indent < latest.indent) then
            latest.last = at + #words - 1
        elseif words then
            local unit = if bullet then "item" else "paragraph"
            table.insert(
                found,
                { first = at + indent, last = at + #words - 1, unit = unit, indent = indent, bullet = bullet } :: Part
            )
        end
        at, open = at + #line + 1, words ~= nil
    end
    return found
end

local function style(item: Part): string
    return ((item.bullet or ""):gsub("%d+", "1"):gsub("%a+", "a"))
end

-- Every paragraph, item and list, in order. A paragraph within an item has that as its `parent`.
function outline.parts(text: string): { Part }
    local found: { Part }, open: { Part }, lead: Part? = {}, {}, nil
    for _, block in blocks(text) do
        local sibling: Part? = nil
        while #open > 0 and open[#open].indent >= block.indent do
            sibling = table.remove(open)
        end
        block.parent = open[#open]
        if block.bullet then
            local list: any = sibling and style(sibling) == style(block) and sibling.list or nil
            if not list then
                list = {
                    first = block.first,
                    last = block.last,
                    unit = "list",
                    indent = block.indent,
                    parent = block.parent,
                    items = {},
                }
                table.insert(found, list)
            end
            block.list = list
            table.insert(list.items, block)
            table.insert(open, block)
        elseif not block.parent then
            lead = if text:sub(block.last, block.last) == ":" then block else nil
        end
        for _, item in open do
            item.reach = if item ~= block then block.last else nil
            (item.list :: Part).last = block.last
        end
        if lead and lead ~= block then
            lead.reach = block.last
        end
        table.insert(found, block)
    end
    return found
end

function outline.sentences(text: string): { Part }
    local found: { Part } = {}
    for _, block in blocks(text) do
        local first = text:find("%S", block.first + #(block.bullet or "")) or block.first
        local start = first - 1
        for word, after, gap in text:sub(first, block.last):gmatch("(%S+)()(%s*)") :: any do
            local last, stem =
                start + after - 1, word:match("^%(?(.-)[.!?][\"')]*$") or word:match("^(.-)%.”$")
            local is_short = stem
                and (#stem == 1 and stem:match("%l") or table.find(ABBREVIATIONS, string.lower(stem)))
            if gap == "" or stem and not is_short and not text:match("^%l", last + #gap + 1) then
                table.insert(
                    found,
                    { first = first, last = last, unit = "sentence", indent = block.indent } :: Part
                )
                first = last + #gap + 1
            end
        end
    end
    return found
end

function outline.lines(text: string): { Part }
    local found: { Part } = {}
    for first, words in text:gmatch("()(%S[^\n]*)") :: any do
        table.insert(
            found,
            {
                first = first,
                last = first + #words:match("^.*%S") - 1,
                unit = "line",
                indent = 0,
                bullet = outline.bullet(words),
            } :: Part
        )
    end
    return found
end

return outline
