from .parts.link import Link

print("shop is loaded once")
