"""Selectors for what stops robots, which comes from third parties whatever the engine."""

BOT_WALL = "#challenge-form, #challenge-running, #challenge-error-text, #anubis_challenge"
CAPTCHA_WIDGET = ".g-recaptcha, .h-captcha, .cf-turnstile"
