/* Settings in commands: named after the command and separated by spaces, with a value each. */
#include "commands.h"

static amble_result store_setting(amble_settings *settings, const char *name, size_t size, double value) {
    const amble_setting_info *info = NULL;
    for (size_t i = 0; (info = amble_setting_at(i)); i++)
        if (strlen(info->name) == size && memcmp(info->name, name, size) == 0) break;
    if (!info) return amb_fail(AMBLE_NOT_FOUND, "there is no setting of that name");
    char *field = (char *)settings + info->offset;
    if (info->type == AMBLE_SETTING_DOUBLE) {
        memcpy(field, &value, sizeof value);
    } else if (info->type == AMBLE_SETTING_UINT32) {
        AMB_REQUIRE(is_whole(value, 0, UINT32_MAX), "a count or mask must be a whole number of 32 bits");
        memcpy(field, &(uint32_t){(uint32_t)value}, sizeof(uint32_t));
    } else {
        AMB_REQUIRE(is_whole(value, 0, 1), "a setting that is on or off must be 1 or 0");
        memcpy(field, &(bool){value != 0}, sizeof(bool));
    }
    return amb_ok();
}

amble_result settings_store(session *s, size_t first, amble_settings *settings) {
    size_t next = first;
    for (const char *name = s->names + strspn(s->names, " "); *name; name += strspn(name, " ")) {
        size_t size = strcspn(name, " ");
        AMB_REQUIRE(next < s->request.count, "there are fewer values than settings named");
        AMB_TRY(store_setting(settings, name, size, s->request.items[next++]));
        name += size;
    }
    AMB_REQUIRE(next == s->request.count, "there are more values than settings named");
    return amble_settings_check(settings);
}

amble_result settings_reply(session *s, const amble_settings *settings) {
    const amble_setting_info *info = NULL;
    for (size_t i = 0; (info = amble_setting_at(i)); i++) {
        const void *field = (const char *)settings + info->offset;
        double value = info->type == AMBLE_SETTING_DOUBLE   ? *(const double *)field
                       : info->type == AMBLE_SETTING_UINT32 ? *(const uint32_t *)field
                                                            : *(const bool *)field;
        AMB_TRY(REPLY(s, value));
    }
    return amb_ok();
}

amble_result settings_names(session *s, const double *row) {
    (void)row;
    static const char *const types[] = {[AMBLE_SETTING_DOUBLE] = " float\n",
                                        [AMBLE_SETTING_UINT32] = " int\n",
                                        [AMBLE_SETTING_BOOL] = " bool\n"};
    const amble_setting_info *info = NULL;
    for (size_t i = 0; (info = amble_setting_at(i)); i++) {
        AMB_TRY(reply_with(s, info->name, strlen(info->name)));
        AMB_TRY(reply_with(s, types[info->type], strlen(types[info->type])));
    }
    return amb_ok();
}
