"""How this site describes itself to an LMS."""

from typing import Any
from urllib.parse import urlsplit

from grading.lti.addresses import ToolAddresses
from grading.lti.names import DEEP_LINKING_MESSAGE, SCOPES, TOOL_CONFIGURATION

NAME = "Shortmark"
DESCRIPTION = "Short written answers, marked fairly and fast."
CANVAS_PLACEMENTS = ["assignment_selection", "link_selection"]


def registration_request(tool: ToolAddresses, *, is_canvas: bool) -> dict[str, Any]:
    """The body of a dynamic registration."""
    message = {"type": DEEP_LINKING_MESSAGE, "target_link_uri": tool.deep_linking, "label": NAME}
    return {
        "application_type": "web",
        "client_name": NAME,
        "grant_types": ["implicit", "client_credentials"],
        "response_types": ["id_token"],
        "initiate_login_uri": tool.login,
        "redirect_uris": [tool.launch],
        "jwks_uri": tool.keys,
        "token_endpoint_auth_method": "private_key_jwt",
        "scope": " ".join(SCOPES),
        TOOL_CONFIGURATION: {
            "domain": urlsplit(tool.launch).netloc,
            "target_link_uri": tool.launch,
            "description": DESCRIPTION,
            "claims": ["iss", "sub", "name", "given_name", "family_name", "email"],
            "messages": [message | {"placements": CANVAS_PLACEMENTS} if is_canvas else message],
            "https://canvas.instructure.com/lti/privacy_level": "public",
        },
    }


def canvas_configuration(tool: ToolAddresses) -> dict[str, Any]:
    """The JSON of a developer key."""
    chooser = {
        "message_type": DEEP_LINKING_MESSAGE,
        "target_link_uri": tool.deep_linking,
        "selection_width": 700,
        "selection_height": 600,
    }
    placements = [{"placement": name} | chooser for name in CANVAS_PLACEMENTS]
    return {
        "title": NAME,
        "description": DESCRIPTION,
        "oidc_initiation_url": tool.login,
        "target_link_uri": tool.launch,
        "public_jwk_url": tool.keys,
        "scopes": list(SCOPES),
        "extensions": [
            {
                "platform": "canvas.instructure.com",
                "domain": urlsplit(tool.launch).netloc,
                "privacy_level": "public",
                "settings": {"text": NAME, "placements": placements},
            }
        ],
    }
