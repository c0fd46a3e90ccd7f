--!strict
-- Edits a text as a careful editor would. It knows nothing of rules, or of the words in which an edit is asked for.

local outline = require("lib/outline")
local places = require("lib/places")

-- docs/authors/contracts.md lists the fields.
export type Edit = { [string]: any }
type Span = { first: number, last: number, [string]: any }
type Job = { text: string, name: string, accepted: boolean?, previous: Span? }

-- A ruleset's 72 columns, less its margin.
local WIDTH = 66
-- A text with longer lines is not wrapped at all.
local WIDEST = 120
local CLOSING = "^[,.;:!?)]"

-- New words with one line for each paragraph or item, and with only the indentation that they differ by.
local function unwrapped(new: string, is_whole: boolean): string
    local text = outline.softened(new):gsub("[ \t]*\r[ \t]*", " ")
    local margin = math.huge
    for indent in ("\n" .. text):gmatch("\n([ \t]*)%S") :: any do
        margin = if is_whole or margin == math.huge then math.min(margin, #indent) else margin
    end
    return if margin == math.huge
        then ""
        else (("\n" .. text):gsub("\n" .. string.rep("[ \t]?", margin), "\n"):sub(2))
end

-- The indentation of the line that has this byte.
local function margin_at(text: string, at: number): string
    return text:sub(1, at):match("^.*\n([ \t]*)") or text:match("^[ \t]*") or ""
end

local function indented(new: string, margin: string): string
    return (new:gsub("\n([^\n])", "\n" .. margin .. "%1"))
end

local function put(job: Job, head: string, new: string, tail: string)
    job.text, job.previous = head .. new .. tail, { first = #head + 1, last = #head + #new, unit = "words" }
end

-- Puts words between two others, with a space where one belongs.
local function put_inline(job: Job, head: string, new: string, tail: string)
    if new:match(CLOSING) then
        head = head:match("^.*%S") or head
    elseif head:match("[%w,.;:!?)]$") and not (head:match("%d[.,]$") and new:match("^%d")) then
        head ..= " "
    end
    local gap = if tail:match("^[%w(]") and not new:match("[(/%-]$") then " " else ""
    put(job, head, indented(new, margin_at(job.text, #head)), gap .. tail)
end

-- Closes the gap that a deletion leaves, keeping the larger of the breaks around it.
local function delete(job: Job, span: Span)
    local item = places.around(job, span, "item")
    local gone: Span = if item
            and places.begins(job, item, span)
            and places.ends(job, item, span)
        then item
        else span
    local head, tail = job.text:sub(1, gone.first - 1), job.text:sub(gone.last + 1)
    local left, right = head:match("^.*%S") or "", tail:match("%S.*$") or ""
    local before, after = head:sub(#left + 1), tail:sub(1, #tail - #right)
    local _, breaks_before = before:gsub("\n", "")
    local _, breaks_after = after:gsub("\n", "")
    local gap = if breaks_after > breaks_before or before == "" then after else before
    if left == "" or right == "" or after == "" and right:match(CLOSING) or left:match("%($") then
        gap = if left == "" then after:match("\n([ \t]*)$") or "" else ""
    elseif breaks_after > 0 then
        gap = gap:gsub("[ \t]*$", "") .. (after:match("[ \t]*$") or "")
    elseif gap == "" and right:match("^%w") then
        gap = " "
    end
    put(job, left .. gap, "", right)
end

local function has_list(new: string): boolean
    for _, part in outline.parts(new) do
        if part.bullet then
            return true
        end
    end
    return false
end

-- A paragraph that ends in a colon may be meant with its list or without.
local function with_list(job: Job, span: Span, new: string?): Span
    if span.unit ~= "paragraph" or not span.reach or new and new:match(":$") then
        return span
    elseif not (new and has_list(new)) then
        places.doubt(
            job.accepted,
            "that paragraph introduces a list, which may or may not be meant too",
            "take the list with it"
        )
    end
    return { first = span.first, last = span.reach :: any, unit = "paragraph" }
end

-- An author may have put the mark that ends eir own sentence inside the quotation.
local function without_stray_mark(job: Job, new: string, old: string, tail: string): string
    local words, mark = new:match("^(.*%w)([.,])$")
    if not words or old:sub(-1) == mark or words == old then
        return new
    end
    local is_stray = tail:match("^[.,;:]")
        or tail:match("^[ \r]+%l") and not words:match(if mark == "," then "," else "[.]%a$")
    if is_stray then
        places.doubt(
            job.accepted,
            `the "{mark}" that ends {places.shown(new)} would stand within a sentence`,
            "leave it out"
        )
    end
    return if is_stray then words else new
end

local function replace(job: Job, span: Span, new: string, unit: string?)
    local first, bullet = span.first, outline.bullet(new)
    local item = places.around(job, { first = first, last = first }, "item")
    if item and bullet and places.begins(job, item, span) then
        first = item.first
    elseif span.bullet and not bullet then
        new = `{span.bullet} {new}`
    end
    local head, tail = job.text:sub(1, first - 1), job.text:sub(span.last + 1)
    if span.unit == "sentence" and unit == "paragraph" and not item then
        local above, below = head:match("^.*%S"), tail:match("%S.*$")
        put(job, if above then above .. "\n\n" else "", new, if below then "\n\n" .. below else "")
    elseif span.unit == "words" or span.unit == "sentence" then
        local last = outline.lines(new)
        if #last > 1 and last[#last].bullet and tail:match("^[ \r]+%S") then
            tail = "\n\n" .. (tail:match("%S.*$") or "")
        end
        put_inline(job, head, without_stray_mark(job, new, job.text:sub(first, span.last), tail), tail)
    else
        put(job, head, indented(new, if span.unit == "text" then "" else margin_at(job.text, first)), tail)
    end
end

local function next_bullet(bullet: string, step: number): string
    return (
        bullet:gsub("%w+", function(label: string): string
            local number = tonumber(label)
            return if number then `{number + step}` else string.char(label:byte() + step)
        end)
    )
end

-- The only list in the scope, or the only one with bullets `like` that.
local function list_meant(job: Job, scope: Span, like: string?, last_will_do: boolean?): any
    local lists, alike = {}, {}
    for _, part in outline.parts(job.text) do
        if
            part.items
            and part.first >= scope.first
            and part.first <= (scope.reach or scope.last)
            and not (part.parent and part.parent.first > scope.first)
        then
            local bullet = part.items[1].bullet or ""
            local is_alike = like and (bullet == like or bullet:match("%d") and like:match("%d"))
            table.insert(lists, part)
            table.insert(alike, if is_alike then part else nil)
        end
    end
    local last = lists[#lists]
    if #lists == 1 or last and last_will_do and last.last >= scope.last then
        return last
    end
    return if #alike == 1
        then alike[1]
        else hold(`{job.name} has {#lists} lists there, so it is not clear which is meant`)
end

local function renumber(job: Job, scope: Span)
    local at = job.previous and job.previous.first or 0
    local changed: any = places.around(job, { first = at, last = at }, "item")
    local items = (if changed and changed.bullet:match("%w")
        then changed.list
        else list_meant(job, scope, "1.")).items
    local start = items[1].bullet:gsub("%d+", "1"):gsub("%l+", "a"):gsub("%u+", "A")
    if items[1].bullet:match("^%(?[ivx]+") then
        hold("that list has Roman numerals; restate it with the new ones")
    end
    for index = #items, 1, -1 do
        local item = items[index]
        job.text = job.text:sub(1, item.first - 1)
            .. next_bullet(start, index - 1)
            .. job.text:sub(item.first + #item.bullet)
    end
    job.previous = nil
end

local function insert_block(job: Job, span: Span, is_before: boolean, new: string, gap: string)
    local margin = if span.unit == "text" then "" else margin_at(job.text, span.first)
    if is_before then
        put(
            job,
            job.text:sub(1, span.first - 1),
            indented(new, margin),
            gap .. margin .. job.text:sub(span.first)
        )
    else
        put(
            job,
            job.text:sub(1, span.last) .. gap .. margin,
            indented(new, margin),
            job.text:sub(span.last + 1)
        )
    end
end

local function insert_item(job: Job, item: Span, is_before: boolean, new: string)
    local items = item.list.items
    local is_spaced = #items == 1
        or job.text:sub(items[1].reach or items[1].last, items[2].first):match("\n%s*\n")
    local bullet = if outline.bullet(new)
        then ""
        else next_bullet(item.bullet, if is_before then 0 else 1) .. " "
    insert_block(job, item, is_before, bullet .. new, if is_spaced then "\n\n" else "\n")
end

local function insert(job: Job, span: Span, edit: Edit, new: string)
    local side = edit.side or edit.usual or hold("it does not say where to insert that")
    local is_before, is_inside = side == "before" or side == "start", side == "start" or side == "end"
    local bullet, unit = outline.bullet(new), edit.own or edit.as
    local is_run_on = new:match(CLOSING) or new:match("^%l") and not bullet
    if
        bullet and span.unit ~= "text" and unit ~= "line"
        or span.unit == "list" and is_inside
        or span.unit == "item" and not is_inside and unit ~= "sentence"
    then
        unit = if span.unit == "paragraph" and not (is_inside and span.reach) then "paragraph" else "item"
    elseif
        not unit
        and (span.unit == "text" or not is_inside and span.unit ~= "sentence" and span.unit ~= "words")
    then
        unit = if is_run_on and span.unit ~= "line"
            then "words"
            elseif span.unit == "line" then "line"
            else "paragraph"
    end
    local closing = places.around(job, { first = span.last, last = span.last }, "item")
    if
        bullet
        and span.unit == "text"
        and side == "end"
        and closing
        and (closing.bullet:gsub("%d+", "1")) == (bullet:gsub("%d+", "1"))
    then
        unit = "item"
    end
    if job.text == "" then
        put(job, "", new, "")
    elseif unit == "item" and is_inside then
        local items = (if span.unit == "list"
            then span
            else list_meant(job, span, bullet, span.unit == "text" and not is_before)).items
        local item = items[if is_before then 1 else #items]
        insert_item(job, places.around(job, item, "item") :: Span, is_before, new)
    elseif unit == "item" then
        insert_item(job, places.around(job, span, "item") or hold("that place is in no list"), is_before, new)
    elseif unit == "line" then
        local line, block = places.around(job, span, "line") or span, places.around(job, span) or span
        local stands_alone = line.first == block.first and line.last == block.last and not block.bullet
        insert_block(job, line, is_before, new, if stands_alone then "\n\n" else "\n")
    elseif unit == "paragraph" or unit == "list" then
        local block = if span.unit == "words" or span.unit == "sentence"
            then places.around(job, span) or span
            else span
        if not (span.like or (if is_before then places.begins else places.ends)(job, block, span)) then
            hold("a paragraph cannot go within another")
        end
        local last = if block.unit == "paragraph" and not bullet
            then block.reach or block.last
            else block.last
        insert_block(job, { first = block.first, last = last, unit = block.unit }, is_before, new, "\n\n")
    else
        if span.unit == "paragraph" and span.reach and not is_before then
            hold("that paragraph ends in a list, so it is not clear where the words go")
        end
        local at = if is_before
            then job.text:find("%S", span.first + #(span.bullet or "")) or span.first
            else span.last + 1
        -- A whole sentence goes after the full stop that the quoted words leave out.
        if not is_before and new:match("^%u.*[.!?]$") and job.text:match("^[.!?]", at) then
            at += 1
        end
        local head, tail = job.text:sub(1, at - 1), job.text:sub(at)
        -- Words that go on with a sentence go before its full stop.
        if
            side == "end"
            and span.unit ~= "words"
            and is_run_on
            and head:match("%w[.;]$")
            and new:match("%w")
        then
            head, tail = head:sub(1, -2), (if new:match("[.;!?]$") then "" else head:sub(-1)) .. tail
        end
        put_inline(job, head, without_stray_mark(job, new, "", tail), tail)
    end
end

local function break_at(job: Job, span: Span, edit: Edit)
    local at = if edit.side == "before" then span.first else span.last + 1
    put(job, (job.text:sub(1, at - 1):match("^.*%S") or "") .. "\n\n", "", job.text:match("%S.*$", at) or "")
end

local function apply(job: Job, edit: Edit)
    local scope = places.one(job, edit.scope, places.one(job, edit.within, places.whole(job)))
    if edit.operation == "renumber" then
        return renumber(job, scope)
    end
    local new, place =
        unwrapped(
            edit.new or "",
            edit.operation == "replace" and (not edit.place or edit.place.unit == "text")
        ),
        edit.place
    if edit.position then
        edit = table.clone(edit)
        edit.side = if edit.position == "-1" then "after" else "before"
        place = { unit = edit.own, which = edit.position, of = place }
    end
    if place and (edit.every or not (place.unit or place.contains)) then
        -- "Between the first and the second paragraph", "a sentence after the first".
        place = table.clone(place)
        place.which, place.unit =
            edit.every or place.which, place.unit or edit.next and edit.next.unit or edit.own or edit.as
    end
    if place and place.quoted and string.lower(place.quoted) == new:lower() then
        place = table.clone(place)
        place.recased = true
    end
    local spans = places.locate(job, place, scope)
    if edit.deletes and spans[1].bullet and not outline.bullet(new) then
        places.doubt(
            job.accepted,
            "it deletes an item of a list, and puts in text that is no item",
            "keep the item's bullet"
        )
    end
    if
        edit.next and job.text:sub(spans[1].last + 1, places.one(job, edit.next, scope).first - 1):match("%w")
    then
        hold("those two places are not next to each other")
    end
    -- From the end, so that the earlier spans stay true.
    for index = #spans, 1, -1 do
        local span = spans[index]
        if edit.operation == "insert" then
            insert(job, span, edit, if new ~= "" then new else hold("it has no words to put in"))
        elseif edit.operation == "break" then
            break_at(job, span, edit)
        elseif edit.operation == "delete" or new == "" then
            delete(job, with_list(job, span))
        else
            -- Of several instances, one that has a capital keeps it.
            local has_capital = #spans > 1
                and job.text:match("^%u%l", span.first)
                and place.quoted
                and place.quoted:match("^%l")
            local fitting = if has_capital and not place.recased
                then new:sub(1, 1):upper() .. new:sub(2)
                else new
            replace(job, with_list(job, span, new), fitting, edit.as)
        end
    end
    if edit.renumbers then
        renumber(job, places.whole(job))
    end
end

local editor = {}

-- Gives the new text, or stops the step if an edit does not fit. `name` is what a refusal calls the text.
-- A near miss is held, unless it is `accepted`.
function editor.apply(text: string, edits: { Edit }, name: string, accepted: boolean?): string
    local job: Job = { text = outline.softened(text), name = name, accepted = accepted }
    local untouched, width, is_wrapped = {}, WIDTH, job.text:find("\r") ~= nil
    for _, line in job.text:split("\n") do
        untouched[line] = true
    end
    for _, line in text:split("\n") do
        width = math.max(width, if #line > WIDTH + 6 then #line else 0)
    end
    for _, edit in edits do
        is_wrapped = is_wrapped or width == WIDTH and outline.softened(edit.new or ""):find("\r") ~= nil
        apply(job, edit)
    end
    local lines = job.text:split("\n")
    for index, line in lines do
        local is_kept = untouched[line] or not line:match("%S")
        lines[index] = if is_kept
            then line:gsub("\r", "\n")
            else outline.filled(line, if is_wrapped and width <= WIDEST then width else math.huge)
    end
    return table.concat(lines, "\n")
end

-- Whether a place in the text "contains", "says", "begins" or "ends" with some words.
function editor.has(text: string, place: any, how: string, words: string, name: string): boolean
    local job: Job = { text = outline.softened(text), name = name }
    local part = places.one(job, place, places.whole(job))
    local own = job.text:sub(part.first, part.last)
    local found = search(own, words)
    local first, last = found.spans[1], found.spans[#found.spans]
    if not first then
        local near = found.nearest
        return if near and found.likeness >= 0.85
            then hold(`{name} has nearly that, {places.shown(own:sub(near.first, near.last))}`)
            else false
    end
    local begins, ends = not own:sub(1, first.first - 1):match("%w"), not own:sub(last.last + 1):match("%S")
    if how == "says" and part.unit ~= "text" and not (begins and ends) then
        hold(`that part of {name} says more than that`)
    end
    return if how == "begins" then begins elseif how == "ends" then ends else true
end

return editor
