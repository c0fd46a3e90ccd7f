--!strict
-- What a message is about, when its words do not say.

local thread = {}

-- The members of a class that the message has just spoken of, or else that it answers.
function thread.about(class: string): { Holder }
    local mail, found = message(), {}
    if mail and mail.topic and is(mail.topic, class) then
        return { mail.topic }
    end
    for _, holder in if mail then mail.about else {} do
        table.insert(found, if is(holder, class) then holder else nil)
    end
    return found
end

function thread.only(found: { Holder }): Holder
    if #found > 1 then
        hold(`it could mean {table.concat(found :: any, " or ")}; give the number`)
    end
    return found[1]
end

-- The one that the thread is about, or else the one that is `likely`. `none` is the reason if there is neither.
function thread.meant(class: string, likely: { Holder }, none: string): Holder
    local about = thread.about(class)
    check(#about > 0 or #likely > 0, none)
    return thread.only(if #about > 0 then about else likely)
end

return thread
