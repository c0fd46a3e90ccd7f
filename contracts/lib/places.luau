--!strict
-- Finds the place in a text that an edit names. docs/authors/contracts.md lists the fields of a place.

local outline = require("lib/outline")

export type Place = { [string]: any }
type Span = { first: number, last: number, [string]: any }
-- `name` is what a refusal calls the text. `previous` is what the edit before this one put in.
export type Job = { text: string, name: string, accepted: boolean?, previous: Span? }

-- A quotation less alike than this is not a near miss.
local LEAST_LIKENESS = 0.6
-- In bytes, of a quotation in a refusal.
local LONGEST_SHOWN = 500

local places = {}

function places.shown(words: string): string
    local line = (words:match("^%s*(.*%S)") or ""):gsub("%s+", " ")
    if #line > LONGEST_SHOWN then
        local half = LONGEST_SHOWN // 2
        line = `{line:sub(1, half):match("^(.*) ") or ""} ... {line:sub(-half):match(" (.*)$") or ""}`
    end
    return `"{line}"`
end

-- Holds the clause, unless the officer has accepted what is `offered`.
function places.doubt(accepted: boolean?, reason: string, offered: string)
    if not accepted then
        hold(`{reason}. Accepting it would {offered}`)
    end
end

local function within(job: Job, scope: Span, quoted: string): any
    local found: any = search(job.text:sub(scope.first, scope.last), quoted)
    for _, span in { found.nearest, table.unpack(if found.nearest then {} else found.spans) } do
        span.first, span.last = span.first + scope.first - 1, span.last + scope.first - 1
    end
    return found
end

-- What a quotation stands for if it leaves words out, or takes in the mark that ends its own sentence.
local function elided(job: Job, scope: Span, quoted: string): Span?
    local start, finish = quoted:gsub("…", "..."):match("^(.-%S)%s*%[?%.%.%.%]?%s*(%S.*)$")
    local heads = within(job, scope, start or quoted:match("^(.*%w)[.,]$") or "").spans
    local tail = finish
        and heads[1]
        and within(job, { first = heads[1].last + 1, last = scope.last }, finish).spans[1]
    if #heads ~= 1 or finish and not tail then
        return nil
    end
    return { first = heads[1].first, last = (tail or heads[1]).last }
end

-- Where the words stand in the scope, or else the nearest to them.
local function instances(job: Job, scope: Span, quoted: string): { Span }
    check(quoted:match("%S"), "the quotation is empty")
    local found = within(job, scope, quoted)
    local near = found.nearest
    if #found.spans > 0 then
        return found.spans
    end
    local guess = elided(job, scope, quoted)
    if guess then
        near, found.likeness = guess, 1
    end
    local missing = `{job.name} does not contain {places.shown(quoted)}`
    if scope.first > 1 or scope.last < #job.text then
        missing ..= " at that place"
        if not (near and found.likeness >= LEAST_LIKENESS) and #search(job.text, quoted).spans > 0 then
            hold(missing)
        end
    end
    check(near and found.likeness >= LEAST_LIKENESS, missing)
    places.doubt(
        job.accepted,
        missing,
        `take the nearest text, {places.shown(job.text:sub(near.first, near.last))}`
    )
    return { near }
end

local function filtered(all: { Span }, keeps: (any) -> any): { Span }
    local kept = {}
    for _, one in all do
        if keeps(one) then
            table.insert(kept, one)
        end
    end
    return kept
end

local function holds(outer: Span, inner: Span): boolean
    return outer.first <= inner.first and inner.last <= outer.last
end

local function has_words(job: Job, first: number, last: number): boolean
    return job.text:sub(first, last):match("[%w\128-\255]") ~= nil
end

-- An item includes what is indented below it.
local function extent(part: any): Span
    local whole = table.clone(part)
    whole.last = if part.unit == "item" then part.reach or part.last else part.last
    return whole
end

local function units(job: Job, unit: string?): { Span }
    local parts: { any } = if unit == "sentence"
        then outline.sentences(job.text)
        elseif unit == "line" then outline.lines(job.text)
        else outline.parts(job.text)
    local found = {}
    for _, part in parts do
        if part.unit == unit or unit == nil and part.unit ~= "list" then
            table.insert(found, extent(part))
        end
    end
    return found
end

-- The smallest paragraph, item, line or sentence that has the span in it.
function places.around(job: Job, span: Span, unit: string?): Span?
    local found = filtered(units(job, unit), function(part: any)
        return holds(part, span)
    end)
    return found[#found]
end

-- Whether the span has the first words of the part, bullet aside, or its last.
function places.begins(job: Job, part: Span, span: Span): boolean
    return not has_words(job, part.first + #(part.bullet or ""), span.first - 1)
end

function places.ends(job: Job, part: Span, span: Span): boolean
    return not has_words(job, span.last + 1, part.last)
end

local function chosen(job: Job, found: { Span }, place: Place, noun: string): { Span }
    local which, count = tonumber(place.which), tonumber(place.count) or 1
    if which and place["until"] then
        count = (tonumber(place["until"]) or 0) - which + 1
    end
    if place.which == "each" and #found > 0 then
        return found
    elseif not which and #found > 1 then
        hold(`{job.name} has more than one {noun} there, and it does not say which`)
    end
    local first = if which and which < 0 then #found + which + 2 - count else which or 1
    if count < 1 or not (found[first] and found[first + count - 1]) then
        -- Words can be counted for certain, but another reader may divide a text otherwise.
        local stop = if place.quoted then fail else hold
        stop(`{job.name} has no such {noun}{if #found > 0 then `; it has only {#found}` else ""}`)
    end
    local span = table.clone(found[first + count - 1])
    span.first, span.bullet = found[first].first, found[first].bullet
    return { span }
end

local function words(job: Job, scope: Span, place: Place): { Span }
    local found = instances(job, scope, place.quoted or "")
    for _, side in { "follows", "precedes" } do
        if place[side] then
            local mark = chosen(
                job,
                instances(job, scope, place[side]),
                {},
                `instance of {places.shown(place[side])}`
            )[1]
            found = filtered(found, function(span: any)
                local first, last =
                    if side == "follows" then mark.last else span.last,
                    if side == "follows" then span.first else mark.first
                return first < last and (place.which or not has_words(job, first + 1, last - 1))
            end)
        end
    end
    if #found > 1 and not place.which then
        local reason = `{job.name} has {places.shown(place.quoted)} {#found} times, and it does not say which`
        local exact = filtered(found, function(span: any)
            return job.text:sub(span.first, span.last):gsub("%s+", " ") == place.quoted:gsub("%s+", " ")
        end)
        -- A change of case alone is plainly meant for the words as they are quoted.
        local is_sure = job.accepted or #exact == 1 and place.recased
        places.doubt(
            is_sure,
            reason,
            if #exact == 1 then "take the one with the same capitals" else "take each of them"
        )
        found = if #exact == 1 then exact else found
    else
        found = chosen(job, found, place, `instance of {places.shown(place.quoted)}`)
    end
    for index, span in found do
        local part = place.like
            and places.around(job, span, if place.like == "paragraph" then nil else place.like)
        local is_whole = part and places.begins(job, part, span) and places.ends(job, part, span)
        found[index] = if is_whole
            then part
            else { first = span.first, last = span.last, unit = "words", like = place.like }
    end
    return found
end

-- Those of the parts that begin with, end with or contain what the place says.
local function signed(job: Job, scope: Span, parts: { Span }, place: Place): { Span }
    for _, sign in { "begins", "ends", "contains" } do
        local quoted = place[sign]
        if quoted then
            local marks =
                instances(job, scope, (quoted:gsub("%s*%.%.%.%s*$", ""):gsub("…$", ""):gsub(",$", "")))
            parts = filtered(parts, function(part: any)
                return filtered(marks, function(mark: any)
                    local is_inside = mark.first >= part.first - 5
                        and mark.last > part.first
                        and mark.first <= part.last
                    return is_inside
                        and (
                            sign == "contains"
                            or if sign == "begins"
                                then places.begins(job, part, mark)
                                else places.ends(job, part, mark)
                        )
                end)[1]
            end)
        end
    end
    return parts
end

local function parts(job: Job, scope: Span, place: Place): { Span }
    local is_signed = place.begins or place.ends or place.contains
    local unit = if place.unit == "paragraph" and is_signed then nil else place.unit
    local found = filtered(units(job, unit), function(part: any)
        local is_scope = part.first == scope.first and part.unit == scope.unit
        local bullet: string = ((part.items or { part }) :: any)[1].bullet or ""
        local is_styled = not place.style or (place.style == "numbered") == (bullet:match("%w") ~= nil)
        return is_styled
            and not is_scope
            and holds({ first = scope.first, last = scope.reach or scope.last }, part)
    end)
    local outermost = filtered(found, function(part: any)
        return not part.parent
            or part.parent.first < scope.first
            or scope.unit == "item" and part.parent.first == scope.first
    end)
    if place.label and place.unit == "item" then
        local function is_labelled(item: Span): boolean
            return (item.bullet or ""):match("%w+") == place.label
        end
        local labelled = filtered(outermost, is_labelled)
        labelled = if #labelled > 0 then labelled else filtered(found, is_labelled)
        if #labelled > 0 or (outermost[1] and outermost[1].bullet:match("%w")) then
            local item = chosen(job, labelled, {}, `item {place.label}`)[1]
            if place["until"] then
                item.last = parts(job, scope, { unit = "item", label = place["until"] })[1].last
            end
            return { item }
        end
    end
    found = if is_signed then signed(job, scope, found, place) else outermost
    if
        place.unit == "item"
        and not is_signed
        and found[1]
        and found[1].list ~= found[#found].list
        and place.which ~= "-1"
    then
        hold(`{job.name} has several lists, and it does not say which`)
    end
    found = chosen(
        job,
        found,
        { which = place.label or place.which, count = place.count, ["until"] = place["until"] },
        place.unit or "paragraph"
    )
    for _, span in if place.list then found else {} do
        span.last, span.reach = span.reach or span.last, nil
    end
    return found
end

function places.whole(job: Job): Span
    return { first = 1, last = #job.text, unit = "text" }
end

-- The spans meant, in order, within `scope`.
function places.locate(job: Job, place: Place?, scope: Span): { Span }
    if not place or place.unit == "text" or place.unit == "it" then
        return { scope }
    elseif place.unit == "previous" then
        return { job.previous or hold("no text has been put in before it") }
    end
    scope = places.one(job, place.of, scope)
    if place.outer then
        scope = places.one(job, { unit = "item", label = place.outer }, scope)
    end
    if place.beyond then
        local first = job.text:find("%S", places.one(job, place.beyond, scope).last + 1)
        return { { first = first or hold("nothing comes after that"), last = scope.last, unit = "words" } }
    elseif place.unit == "range" then
        local from = places.one(job, place.from, scope)
        local rest = { first = from.first, last = scope.last, unit = "text" }
        local last = if place.to
            then places.one(job, place.to :: any, if (place.to :: any).quoted then rest else scope).last
            else scope.last
        check(last >= from.last, "the end of that passage comes before its start")
        return { { first = from.first, last = last, unit = "words" } }
    end
    return if place.unit == "words" then words(job, scope, place) else parts(job, scope, place)
end

function places.one(job: Job, place: Place?, scope: Span): Span
    local found = places.locate(job, place, scope)
    return if #found == 1 then found[1] else hold("it names several places where one is needed")
end

return places
