"""The calls that answer an interaction, and that post, read, edit and delete messages."""

from aiohttp import web

from tests.standin.messages import LOADING, unknown_message
from tests.standin.wire import APPLICATION_ID, Refused, body_of, json_response

MESSAGE, MESSAGE_TO_FOLLOW, UPDATE = 4, 5, 7


class MessageRoutes:
    def __init__(self, gateway, messages, interactions):
        self._gateway, self._messages, self._interactions = gateway, messages, interactions

    def routes(self):
        hook, channel = "/api/v10/webhooks/{application}/{token}", "/api/v10/channels/{channel}"
        return [
            web.post("/api/v10/interactions/{id}/{token}/callback", self._callback),
            web.post(hook, self._follow_up),
            web.route("*", hook + "/messages/{message}", self._through_token),
            web.post(channel + "/messages", self._send),
            web.route("*", channel + "/messages/{message}", self._through_channel),
        ]

    async def _callback(self, request):
        body, files = await body_of(request)
        interaction = self._interactions.answer(request.match_info["token"])
        kind, data, message = body["type"], body.get("data") or {}, None
        if kind == MESSAGE_TO_FOLLOW:
            data = {"flags": data.get("flags", 0) | LOADING}
        if kind in (MESSAGE, MESSAGE_TO_FOLLOW):
            message = self._messages.create(interaction.channel_id, interaction.user_id, data, files)
            interaction.message = message
        elif kind == UPDATE:
            message = self._messages.edit(interaction.message, data, files, request.match_info.get("late_by"))
        if request.query.get("with_response", "").lower() not in ("1", "true"):
            return web.Response(status=204)

        about, resource = {"id": str(interaction.id), "type": 3}, {"type": kind}
        if message:
            about["response_message_id"] = str(message.id)
            about["response_message_loading"] = kind == MESSAGE_TO_FOLLOW
            about["response_message_ephemeral"] = message.viewer is not None
        if kind in (MESSAGE, UPDATE):
            resource["message"] = message.json()
        return json_response({"interaction": about, "resource": resource})

    async def _follow_up(self, request):
        body, files = await body_of(request)
        interaction = self._interactions.holder_of(request.match_info["token"])
        if interaction.message and interaction.message.flags & LOADING:  # It fills the deferred answer.
            message = self._messages.edit(interaction.message, body, files)
        else:
            message = self._messages.create(interaction.channel_id, interaction.user_id, body, files)
        interaction.follow_ups.add(message.id)
        return json_response(message.json())

    async def _through_token(self, request):
        interaction = self._interactions.holder_of(request.match_info["token"])
        own = {str(message_id): message_id for message_id in interaction.follow_ups}
        if original := interaction.message:
            own |= {"@original": original.id, str(original.id): original.id}
        message = self._messages.find(interaction.channel_id, own.get(request.match_info["message"]))
        return await self._read_or_change(request, message)

    async def _send(self, request):
        body, files = await body_of(request)
        return json_response(self._messages.create(self._channel_id(request), None, body, files).json())

    async def _through_channel(self, request):
        message = self._messages.find(self._channel_id(request), int(request.match_info["message"]))
        if message.viewer is not None:
            raise unknown_message()
        if message.author != APPLICATION_ID:
            raise Refused(403, 50013, "Missing Permissions")
        return await self._read_or_change(request, message)

    async def _read_or_change(self, request, message):
        if request.method == "DELETE":
            self._messages.delete(message)
            return web.Response(status=204)
        if request.method == "PATCH":
            message = self._messages.edit(message, *await body_of(request), request.match_info.get("late_by"))
        return json_response(message.json())

    def _channel_id(self, request):
        channel_id = int(request.match_info["channel"])
        if self._messages.guild_of.get(channel_id) in self._gateway.guilds_left:
            raise Refused(403, 50001, "Missing Access")
        return channel_id
