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
        if is(holder, class) then
            table.insert(found, holder)
        end
    end
    return found
end

function thread.only(found: { Holder }): Holder
    if #found > 1 then
        hold(`it could mean {table.concat(found :: any, " or ")}; give the number`)
    end
    return found[1]
end

-- Those that an act is taken to mean for want of any clue. A reply to a held act may mean what that would have made.
function thread.guessed(likely: { Holder }): { Holder }
    local mail = message()
    if #likely > 0 and mail and mail.unsettled then
        hold(
            `it answers a message whose act has not taken effect, and so may not mean {likely[1]}; say which`
        )
    end
    return likely
end

-- The one that the thread is about, or else the one that is `likely`. `none` is the reason if there is neither.
function thread.meant(class: string, likely: { Holder }, none: string): Holder
    local about = thread.about(class)
    check(#about > 0 or #likely > 0, none)
    return thread.only(if #about > 0 then about else thread.guessed(likely))
end

-- The same, where a thread may be about several and only some of them are this player's concern.
function thread.concerning(class: string, open: string, concerns: (Holder) -> boolean, none: string): Holder
    local mail = message()
    local function among(holders: { Holder }): { Holder }
        local found = {}
        for _, holder in holders do
            if is(holder, class) and concerns(holder) then
                table.insert(found, holder)
            end
        end
        return found
    end
    local about = thread.about(class)
    local own, answered = among(about), among(if mail then mail.about else {})
    local found = if #own > 0
        then own
        elseif #answered > 0 then answered
        else thread.guessed(among(members(open)))
    check(#found > 0, none)
    if #about > 0 and #own + #answered == 0 then
        hold(`it follows on from {about[1]}, but may mean {found[1]}; give the number`)
    end
    return thread.only(found)
end

return thread
