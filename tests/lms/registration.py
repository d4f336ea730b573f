"""LTI Dynamic Registration 1.0."""

from urllib.parse import urlsplit

from tests.lms import names
from tests.lms.web import as_json, require


def configuration(lms, request):
    messages = [{"type": "LtiResourceLinkRequest"}, {"type": "LtiDeepLinkingRequest"}]
    return as_json(
        {
            "issuer": lms.issuer,
            "authorization_endpoint": lms.authorise_url,
            "token_endpoint": lms.token_url,
            "jwks_uri": lms.jwks_url,
            "registration_endpoint": f"{lms.url}/register",
            "token_endpoint_auth_methods_supported": ["private_key_jwt"],
            "token_endpoint_auth_signing_alg_values_supported": ["RS256"],
            "id_token_signing_alg_values_supported": ["RS256"],
            "scopes_supported": [*names.SCOPES, "openid"],
            "response_types_supported": ["id_token"],
            "subject_types_supported": ["public"],
            "claims_supported": ["sub", "iss", "name", "given_name", "family_name", "email"],
            names.PLATFORM_CONFIGURATION: {
                "product_family_code": "test-lms",
                "version": "1",
                "messages_supported": messages,
            },
            **lms.configuration,
        }
    )


def register(lms, request):
    token = request.headers.get("Authorization", "").removeprefix("Bearer ")
    require(token in lms.registration_tokens, "The registration token is unknown or used", 401)
    require(request.headers.get_content_type() == "application/json", "Send JSON")
    sent = request.json
    for name in ["client_name", "initiate_login_uri", "redirect_uris", "jwks_uri", names.TOOL_CONFIGURATION]:
        require(sent.get(name), f"{name} is missing")
    require(sent.get("application_type") == "web", "invalid_application_type")
    require("id_token" in sent.get("response_types", []), "invalid_response_types")
    require({"implicit", "client_credentials"} <= set(sent.get("grant_types", [])), "invalid_grant_types")
    require(sent.get("token_endpoint_auth_method") == "private_key_jwt", "invalid_token_endpoint_auth_method")
    lti = sent[names.TOOL_CONFIGURATION]
    target = lti.get("target_link_uri", "")
    require(lti.get("domain") == urlsplit(target).netloc, "domain_targetlinkuri_mismatch")
    messages = {message["type"]: message for message in lti.get("messages", [])}
    lms.registration_tokens.remove(token)
    tool = lms.add_tool(
        login_url=sent["initiate_login_uri"],
        redirect_uris=sent["redirect_uris"],
        target_link_uri=target,
        jwks=sent["jwks_uri"],
        deep_link_uri=messages.get("LtiDeepLinkingRequest", {}).get("target_link_uri", ""),
        scopes=[scope for scope in sent.get("scope", "").split() if scope in names.SCOPES],
        custom=lti.get("custom_parameters", {}),
        active=False,
        registration=sent,
    )
    deployed = {**lti, "deployment_id": tool.deployment_id}
    return as_json({**sent, "client_id": tool.client_id, names.TOOL_CONFIGURATION: deployed})
