--!strict
-- Rules that code follows: their repeal stops that code, and their figures are its settings.

-- The `title` by which code knows a rule, whatever it is called now, and its `text` when last seen.

switch { name = "Followed", of = "holder", internal = true }

local figures = {}

local NUMBERS = string.split("one two three four five six seven eight nine ten eleven twelve", " ")

-- The text before the figure, the figure, and the text after it.
local function around(text: string, words: string): (string?, string?, string?)
    local before, after = words:gsub("%p", "%%%0"):gsub(" ", "%%s+"):match("^(.*)%%{%%}(.*)$")
    local start, figure, finish = text:match(`{before}()(%w[%w.]-)(){after}%f[%W]`)
    if not figure then
        return nil, nil, nil
    end
    return text:sub(1, (start :: any) - 1), figure, text:sub(finish :: any)
end

local function number_in(figure: string?): number?
    return tonumber(figure) or table.find(NUMBERS, (figure or ""):lower())
end

local function shown(number: number, like: string?): string
    local word = not tonumber(like) and NUMBERS[number]
    return if word
        then (if (like or ""):match("^%u") then word:gsub("^%l", string.upper) else word)
        else `{number}`
end

local function without_figures(text: string, settings: { any }): string
    for _, setting in settings do
        local before, _, after = around(text, setting.words)
        text = if before then `{before}#{after}` else text
    end
    return (text:gsub("%s+", " "))
end

offer {
    name = "set",
    rules_only = true,
    run = function(holder: Holder, name: string, number: number)
        holder[name] = number
    end,
}

function figures.tie(rule: Holder)
    if #followers(rule.Title or "").contracts > 0 then
        rule.Followed = { title = rule.Title, text = rule.Text }
    end
end

function figures.repealed(rule: Holder)
    local followed = rule.Followed
    if followed then
        set_repealed(followed.title, true)
        local contracts = table.concat(followers(followed.title).contracts :: any, " and ")
        say(`The code of {contracts} that followed it stops.`)
    end
end

function figures.amended(rule: Holder, instrument: Holder?, former: Holder?)
    local followed = (former or rule).Followed
    if not followed or not instrument and followed.text == rule.Text then
        return
    end
    local code, text = followers(followed.title), rule.Text or ""
    local is_changed = without_figures(text, code.figures) ~= without_figures(followed.text, code.figures)
    set_repealed(followed.title, false)
    for _, setting in code.figures do
        local _, figure = around(text, setting.words)
        local _, earlier = around(followed.text, setting.words)
        local number = number_in(figure)
        is_changed = is_changed or figure ~= earlier and not number
        if number and number ~= number_in(earlier) then
            -- A proposal's clause fails with a figure that the setting cannot take. The officer's change stands.
            local refusal = attempt("plain.set", setting.holder, setting.name, number).refusal
            check(not (refusal and instrument), refusal or "")
            is_changed = is_changed or refusal ~= nil
        end
    end
    if is_changed then
        local contracts = table.concat(code.contracts :: any, " and ")
        local warning =
            `The words of {rule} have changed, but the code of {contracts} that follows it has not.`
        say(warning)
        refer(`{warning} To change what the daemon does, amend that code or its settings.`)
        if instrument and is(instrument, "proposal") and instrument.Author then
            tell(instrument.Author :: Holder, `{rule} is amended, but its code is not`, warning)
        end
    end
    rule.Followed = { title = followed.title, text = text }
end

local function restate(holder: Holder, words: string, number: any): boolean
    local before, figure, after = around(holder.Text or "", words)
    local is_stale = before ~= nil
        and type(number) == "number"
        and number_in(figure) ~= nil
        and number_in(figure) ~= number
    if is_stale then
        holder.Text = `{before}{shown(number, figure)}{after}`
    end
    return is_stale
end

standing {
    name = "figures follow their settings",
    watches = { "any setting" },
    run = function(changes)
        for _, change in changes do
            if is(change.holder, "contract") then
                restate(change.holder, `*{change.name}* (\{})`, change.after)
            end
            for _, rule in flipped("Followed") do
                for _, setting in if is(rule, "rule") then followers(rule.Followed.title).figures else {} do
                    if
                        setting.holder == change.holder
                        and setting.name == change.name
                        and restate(rule, setting.words, change.after)
                    then
                        rule.Followed = { title = rule.Followed.title, text = rule.Text }
                    end
                end
            end
        end
    end,
}

return figures
