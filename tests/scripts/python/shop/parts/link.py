from .. import settings


class Link:
    def delay(self, size):
        return size / settings.RATE
